package optim

// Yogi is Adam with a second moment that moves by a fixed share of g², so that it forgets a large gradient only slowly.
var Yogi = &Method{
	ID:       "yogi",
	Paper:    "Zaheer, Reddi, Sachan, Kale and Kumar, 2018",
	Unit:     Distance,
	Defaults: []Default{{Beta1, 0.9}, {Beta2, 0.999}, {Eps, 1e-3}},
	Equations: fixed(
		firstMoment,
		"u = u - (1 - beta2)*sign(u - g^2)*g^2",
		debiasFirst, debiasSecond,
		"delta = lr*m_hat/(sqrt(u_hat) + eps)",
	),
	Memory: "m",
}
