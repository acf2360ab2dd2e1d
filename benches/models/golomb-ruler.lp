#const n = 8.
mark(0).
{ mark(1..n * n) } = n - 1.
:- D = 1..n * n, 2 #count { P : mark(P), mark(P + D) }.
reaches(P) :- mark(P), P > 0.
reaches(P - 1) :- reaches(P), P > 1.
#minimize { 1, P : reaches(P) }.
