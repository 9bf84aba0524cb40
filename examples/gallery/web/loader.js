// Starts the gallery. scripts/web_split has cut its module in two: what the first page runs, and the rest, which is
// fetched once the visitor presses something. `loadRest` is how the app waits for it.

import { getImports, start } from "./gallery.js";

// Fetches a module, and moves `bar` as its bytes arrive.
async function download(file, bar) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${file}`);
  bar.value = 0;
  const counted = response.body.pipeThrough(new TransformStream({
    transform(chunk, next) { bar.value += chunk.length; next.enqueue(chunk) },
  }));
  // The type is given here, since not every host knows it.
  return new Response(counted, { headers: { "Content-Type": "application/wasm" } });
}

// Only text can be fetched while the page waits. This encoding keeps each byte in a character's low bits.
function downloadNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", file, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status != 200) throw new Error(`the server answered ${request.status} for ${file}`);
  const text = request.responseText, bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

class Rest {
  #about; #first; #bar; #loading; #isJoined = false;

  constructor(about, first, bar) {
    [this.#about, this.#first, this.#bar] = [about, first, bar];
    bar.max = about.bytes;
  }

  // After a failure, the next call tries again.
  load() {
    if (this.#isJoined) return Promise.resolve();
    this.#bar.hidden = false;
    return this.#loading ??= (async () => {
      const bytes = new Uint8Array(await (await download(this.#about.file, this.#bar)).arrayBuffer());
      this.#join(await WebAssembly.compile(this.#code(bytes)), bytes);
    })().finally(() => { this.#loading = undefined; this.#bar.hidden = true });
  }

  // The first part has called a function that it lacks, and cannot go on without it.
  call(slot, parameters) {
    if (!this.#isJoined) {
      try {
        const bytes = downloadNow(this.#about.file);
        this.#join(new WebAssembly.Module(this.#code(bytes)), bytes);
      } catch (error) {
        dispatchEvent(new CustomEvent("restfailed", { detail: error }));
        throw error;
      }
    }
    // Newer versions of wasm-split add a table of their own, after the program's.
    const tables = Object.values(this.#first).filter((each) => each instanceof WebAssembly.Table);
    return tables.findLast((each) => each != this.#first.__wbindgen_externrefs).get(slot)(...parameters);
  }

  #code(bytes) {
    if (bytes.length != this.#about.bytes) throw new Error(`${this.#about.file} is not whole`);
    return bytes.subarray(0, this.#about.codeBytes);
  }

  #join(module, bytes) {
    if (this.#isJoined) return;
    // The file ends with an image of memory, which is zero wherever the first part has its own data.
    const data = bytes.subarray(-this.#about.dataBytes);
    const memory = new Uint8Array(this.#first.memory.buffer, this.#about.address, data.length);
    for (let index = 0; index < data.length; index++) memory[index] |= data[index];
    // This puts its functions in the table, in place of the placeholders.
    new WebAssembly.Instance(module, { primary: this.#first });
    this.#isJoined = true;
  }
}

export async function run(firstBar, restBar) {
  const module = await WebAssembly.compileStreaming(download("gallery_bg.wasm", firstBar));
  const imports = getImports();
  let rest;
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from.startsWith("placeholder")) (imports[from] ??= {})[name] = (...given) => rest.call(Number(name), given);
  }
  const instance = await WebAssembly.instantiate(module, imports);
  const [about] = WebAssembly.Module.customSections(module, "rest");
  if (about) rest = new Rest(JSON.parse(new TextDecoder().decode(about)), instance.exports, restBar);
  window.loadRest = async () => rest?.load();
  for (const press of ["pointerdown", "keydown"]) {
    // The app tells of a failure if it comes to need the rest.
    addEventListener(press, () => loadRest().catch(() => {}), { capture: true, once: true });
  }
  start(instance, module);
}
