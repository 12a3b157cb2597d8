package pde

// solve finds x in the tridiagonal system
//
//	(1 + up[i] + down[i]) x[i] - below[i-1] x[i-1] - above[i] x[i+1] = b[i].
//
// The pivots are formed without subtraction, so huge rates lose no accuracy
// (Grassmann, Taksar and Heyman, Oper. Res. 33, 1985).
func (c *jumps) solve(b, x []float64) {
	n := len(x)
	up, down, below, above, inverses := c.up[:n], c.down[:n], c.below[:n-1], c.above[:n-1], c.inverse[:n]
	kept, inverse := 1.0, 1/(1+up[0])
	y := b[0] * inverse
	inverses[0], x[0] = inverse, y
	for i := 1; i < n; i++ {
		kept = 1 + float64(down[i]*kept*inverse)
		inverse = 1 / (kept + up[i])
		y = float64((b[i] + float64(below[i-1]*y)) * inverse)
		inverses[i], x[i] = inverse, y
	}
	for i := n - 2; i >= 0; i-- {
		y = x[i] + float64(above[i]*inverses[i]*y)
		x[i] = y
	}
}

// solveBoth is c.solve(b, x) and d.solve(b, z). Each pivot waits for the division before it,
// so a processor does two systems in little more than the time of one.
func solveBoth(c, d *jumps, b, x, z []float64) {
	keptC, inverseC, keptD, inverseD := 1.0, 1/(1+c.up[0]), 1.0, 1/(1+d.up[0])
	y, w := b[0]*inverseC, b[0]*inverseD
	c.inverse[0], x[0], d.inverse[0], z[0] = inverseC, y, inverseD, w
	for i := 1; i < len(x); i++ {
		keptC, keptD = 1+float64(c.down[i]*keptC*inverseC), 1+float64(d.down[i]*keptD*inverseD)
		inverseC, inverseD = 1/(keptC+c.up[i]), 1/(keptD+d.up[i])
		y, w = float64((b[i]+float64(c.below[i-1]*y))*inverseC), float64((b[i]+float64(d.below[i-1]*w))*inverseD)
		c.inverse[i], x[i], d.inverse[i], z[i] = inverseC, y, inverseD, w
	}
	for i := len(x) - 2; i >= 0; i-- {
		y, w = x[i]+float64(c.above[i]*c.inverse[i]*y), z[i]+float64(d.above[i]*d.inverse[i]*w)
		x[i], z[i] = y, w
	}
}
