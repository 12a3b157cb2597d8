package sims

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"simbook/figures/chart"
	"simbook/figures/plot"
	"simbook/gen/jsvm"
)

// result is all that pages need of a computed model, in any language. Its fields are exported for the cache.
type result struct {
	Values [][]float64   // by frame, then value
	Swept  [][][]float64 // likewise, across a sweep that is no control
	Stills []still       // by panel
	Path   string        // of the data file, from the site's root
	Script []byte        // the data file
}

// still is a panel in the default frame.
type still struct {
	Paths   string // SVG
	Ticks   string // HTML
	Off     []chart.Off
	Looks   []chart.Look
	Hidden  []bool // by layer
	Margins margins
}

func newResult(ctx context.Context, figure *plot.Figure, frames []plot.Frame, engines *jsvm.Pool) (*result, error) {
	built, err := chart.Build(figure, frames)
	if err != nil {
		return nil, err
	}
	r := &result{Stills: make([]still, len(figure.Panels))}
	for _, frame := range frames {
		r.Values, r.Swept = append(r.Values, frame.Values), append(r.Swept, frame.Swept)
	}
	data, err := marshal(built)
	if err != nil {
		return nil, err
	}
	r.Script = fmt.Appendf(nil, "document.currentScript.provides=%s;\n", data)
	hash := sha256.Sum256(r.Script)
	r.Path = fmt.Sprintf("assets/sims/%x.js", hash[:8])

	first := chart.FrameIndex(figure.Controls, chart.DefaultPosition(figure.Controls))
	group, ctx := errgroup.WithContext(ctx)
	for p := range figure.Panels {
		group.Go(func() (err error) {
			r.Stills[p], err = drawStill(ctx, built, first, p, engines)
			return err
		})
	}
	return r, group.Wait()
}

func drawStill(ctx context.Context, built *chart.Chart, frame, panel int, engines *jsvm.Pool) (still, error) {
	only := built.Only(frame, panel)
	data, err := marshal(only)
	if err != nil {
		return still{}, err
	}
	paths, err := engines.Call(ctx, "still", string(data))
	s := still{Paths: compactPaths(paths), Ticks: ticksHTML(only.Views[0]), Off: built.Frames[frame][panel].Off, Looks: built.Looks[panel], Margins: tickRoom(built, panel)}
	for layer := range s.Looks {
		s.Hidden = append(s.Hidden, !built.Shows(frame, panel, layer))
	}
	return s, err
}

// marshal writes the FigureData of templates/scripts/figure/data.ts.
func marshal(c *chart.Chart) ([]byte, error) {
	type view struct {
		Option json.RawMessage `json:"option"`
		Ticks  string          `json:"ticks"`
	}
	views := make([]view, len(c.Views))
	for i, v := range c.Views {
		views[i] = view{v.Option, ticksHTML(v)}
	}
	return json.Marshal(map[string]any{
		"columns": chart.ShareBeginnings(c.Columns), "views": views, "frames": c.Frames, "values": c.Values,
	})
}

// margins are the room for ticks on either side of a panel, in digits.
type margins struct{ Left, Right int }

// tickRoom is enough for every frame, so that nothing moves. Panels with similar needs get the same, and line up.
func tickRoom(c *chart.Chart, panel int) margins {
	const similar = 2
	needs := make([]margins, len(c.Looks))
	for _, frame := range c.Frames {
		for p, picture := range frame {
			view, need := c.Views[picture.View], &needs[p]
			need.Left, need.Right = max(need.Left, widest(view.Y)), max(need.Right, widest(view.Y2))
			for _, tick := range view.X {
				// A label at the very end of the axis hangs over it by half.
				if tick.At > 0.93 {
					need.Right = max(need.Right, (tick.Width()-1)/2)
				} else if tick.At < 0.07 {
					need.Left = max(need.Left, tick.Width()/2)
				}
			}
		}
	}
	room := needs[panel]
	for _, other := range needs {
		if other.Left <= needs[panel].Left+similar {
			room.Left = max(room.Left, other.Left)
		}
		if other.Right <= needs[panel].Right+similar {
			room.Right = max(room.Right, other.Right)
		}
	}
	return room
}

func widest(ticks []chart.Tick) int {
	width := 0
	for _, tick := range ticks {
		width = max(width, tick.Width())
	}
	return width
}

// ticksHTML places labels by percentages, so they keep their size while the picture stretches.
func ticksHTML(view chart.View) string {
	var html strings.Builder
	write := func(class, side string, ticks []chart.Tick) {
		for _, tick := range ticks {
			fmt.Fprintf(&html, "<span class='%s' style='%s:%s%%'><span>%s", class, side, strconv.FormatFloat(100*tick.At, 'f', 2, 64), tick.Text)
			if tick.Power != "" {
				html.WriteString("<sup>" + tick.Power + "</sup>")
			}
			html.WriteString("</span></span> ")
		}
	}
	write("sim-x", "left", view.X)
	write("sim-y", "bottom", view.Y)
	write("sim-y2", "bottom", view.Y2)
	return html.String()
}
