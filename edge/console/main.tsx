import { render } from 'preact';

render(<h1>Portico</h1>, document.body);
