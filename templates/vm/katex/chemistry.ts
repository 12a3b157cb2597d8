// mhchem builds its tables as it loads, which would be a third of an engine's start. Few books need them.
import { type Gullet, internals, type Macro } from "katex-internals";

/** Stands in for mhchem's macros until one is used. */
export function deferChemistry(): void {
  for (const name of ["\\ce", "\\pu", "\\tripledash"]) {
    internals.macros[name] = (gullet: Gullet) => {
      require("katex/contrib/mhchem");
      const macro = internals.macros[name] as Macro;
      return typeof macro === "function" ? macro(gullet) : macro;
    };
  }
}
