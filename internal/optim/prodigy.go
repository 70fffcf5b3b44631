package optim

// Prodigy is Adam that finds its own step length d, a lower bound on the distance to the minimum, from how far it has come.
var Prodigy = &Method{
	ID:       "prodigy",
	Paper:    "Mishchenko and Defazio, 2023",
	Unit:     Unitless,
	Defaults: momentDefaults,
	Equations: fixed(
		"start d = 1e-6",
		"start theta0 = theta",
		"a = d*lr*(sqrt(1 - beta2^t)/(1 - beta1^t))",
		"m = beta1*m + (1 - beta1)*d*g",
		"u = beta2*u + (1 - beta2)*(d*g)^2",
		"s = sqrt(beta2)*s + a*d*g",
		"r = sqrt(beta2)*r + a*d*sum(g*(theta0 - theta))",
		"d = max(d, r/sum(abs(s)))",
		"delta = a*m/(sqrt(u) + d*eps)",
	),
	Memory: "m",
}
