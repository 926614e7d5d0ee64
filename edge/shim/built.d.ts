declare module '*.wasm' {
  const module: WebAssembly.Module;
  export default module;
}

declare module '*/assets.json' {
  const assets: Record<string, { file: string; headers: Record<string, string> }>;
  export default assets;
}
