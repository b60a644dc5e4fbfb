/** Vite and esbuild both embed a `?raw` import as text. */
declare module '*.lua?raw' {
  const source: string;
  export default source;
}
