// What the visitors' tools answer. Times are the venue's local ones, with their offsets.

export interface Shift {
  first_seating: string;
  last_seating: string;
}

export interface Hours {
  object_id: number;
  week: { weekday: string; shifts: Shift[] }[];
  exceptions: { date_from: string; date_till: string; shifts: Shift[] }[];
}

export interface Venue {
  name: string;
  address: string;
  phone: string;
  mode: 'reservations' | 'events';
  currency: string;
  today: string;
  sends_messages: boolean;
  policies: { text: string; hold_minutes: number; deposit_per_person: number; deposit_from_number: number };
  hours: Hours[];
}

export interface Bookable {
  id: number;
  name: string;
  min_party: number;
  max_party: number;
  horizon_days: number;
  price: number;
}

export interface Slot {
  date_from: string;
  date_till: string;
}

export interface Availability {
  slots: Slot[];
  reason?: string;
  waitlist?: boolean;
  alternatives?: Slot[];
}

export interface TicketType {
  name: string;
  price: number;
  places_left: number;
}

export interface VenueEvent extends Slot {
  id: number;
  name: string;
  description: string;
  location: string;
  on_sale: boolean;
  order_limit: number;
  places_left: number;
  ticket_types: TicketType[];
}

export interface Contact {
  name: string;
  email: string;
  phone: string;
}

export interface Ticket {
  type: string;
  price: number;
  code?: string;
  attendee?: string;
}

/** Tables for a time, or tickets. */
export interface Claim extends Slot {
  object_id?: number;
  event_id?: number;
  title: string;
  number: number;
  price?: number;
  currency?: string;
  tickets?: Ticket[];
}

export interface Hold extends Claim {
  hold_token: string;
  expires_at: string;
  contact?: Contact;
}

export interface Booking extends Claim {
  reference: string;
  status: 'pending' | 'confirmed' | 'arrived' | 'seated' | 'completed' | 'cancelled' | 'no_show';
  contact?: Contact;
  remarks: string;
  can_change: boolean;
  can_cancel: boolean;
  due?: number;
  pay_by?: string;
  payment_link?: string;
  notification?: string;
  /** Only when it has just been made. */
  manage_token?: string;
}

/** What proves that a booking is the guest's. */
export interface Proof {
  reference: string;
  manage_token: string;
}
