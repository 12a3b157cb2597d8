//go:build !amd64 || purego

package portable

const hasVectors = false

var expVector, logVector, sinVector, cosVector, tanhVector vectorFunction
