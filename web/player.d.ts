// For the type check of page.js and host/platform/web: what Emscripten's linker supplies.

declare function ghostPlayer(options: PlayerOptions): Promise<unknown>;

// Its runtime.
declare const Module: any, FS: any, PATH: any, JSEvents: any;
declare const ENV: Record<string, string>;
declare const GLctx: WebGL2RenderingContext | undefined;
declare const HEAP32: Int32Array, HEAPU8: Uint8Array;
declare const wasmTable: WebAssembly.Table;
declare function addToLibrary(functions: object): void;
declare function callMain(words: string[]): number;
declare function stackSave(): number;
declare function stackRestore(address: number): void;
declare function UTF8ToString(address: number): string;
declare function stringToNewUTF8(text: string): number;
declare function stringToUTF8OnStack(text: string): number;

// The functions that host/platform/web/page.h exports.
declare function _page_frame(context: number): void;
declare function _page_close(context: number): void;
declare function _page_compose(text: number, caret: number): void;
declare function _page_type(text: number): void;
