/** Rules to start from, by the ids of their names. The server tunes each one's η. */
export const STARTERS: Record<string, string[]> = {
  descent: ["theta -= lr*g"],
  momentum: ["v = gamma*v + g", "theta -= lr*v"],
  clipping: ["s = min(1, c/norm(g))", "theta -= lr*s*g"],
  sign: ["theta -= lr*sign(g)"],
  // Zhuang and others, 2020, algorithm 2.
  adabelief: [
    "m = beta1*m + (1 - beta1)*g",
    "s = beta2*s + (1 - beta2)*(g - m)^2 + eps",
    "m_hat = m/(1 - beta1^t)",
    "s_hat = s/(1 - beta2^t)",
    "theta -= lr*m_hat/(sqrt(s_hat) + eps)",
  ],
};
