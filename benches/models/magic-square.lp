#const n = 4.
#const total = n * (n * n + 1) / 2.
{ cell(R, C, 1..n * n) } = 1 :- R = 1..n, C = 1..n.
{ cell(1..n, 1..n, V) } = 1 :- V = 1..n * n.
on(row(R), R, C; column(C), R, C) :- R = 1..n, C = 1..n.
on(falling, I, I; rising, I, n + 1 - I) :- I = 1..n.
holds(L, V) :- on(L, R, C), cell(R, C, V).
:- on(L, _, _), not n { holds(L, V) } n.
:- on(L, _, _), not #sum { V : holds(L, V) } = total.
