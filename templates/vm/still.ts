// Draws still pictures for the generator. See gen/compute/still.
import { type FigureData, item } from "../scripts/figure/data";
import { draw } from "../scripts/figure/draw";

/** Takes the JSON of a figure cut down to one panel of one frame. */
function still(json: string): string {
  const data: FigureData = JSON.parse(json);
  return draw(data, item(item(data.frames, 0), 0)).join("");
}

// ECharts asks for timers, to animate. QuickJS has none, and a still picture needs none.
const never = () => 0;

Object.assign(globalThis, { still, setTimeout: never, clearTimeout: never });
