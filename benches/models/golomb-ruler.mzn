include "alldifferent.mzn";
int: n = 8;
array[1..n] of var 0..n * n: mark;
constraint mark[1] = 0;
constraint forall(i in 2..n)(mark[i - 1] < mark[i]);
constraint alldifferent([mark[j] - mark[i] | i, j in 1..n where i < j]) :: bounds;
constraint mark[2] - mark[1] < mark[n] - mark[n - 1];
solve :: int_search(mark, input_order, indomain_min) minimize mark[n];
output ["objective \(mark[n])\n"];
