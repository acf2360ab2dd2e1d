include "alldifferent.mzn";
var 1..9: S; var 1..9: M;
var 0..9: E; var 0..9: N; var 0..9: D; var 0..9: O; var 0..9: R; var 0..9: Y;
function var int: word(array[int] of var int: letters) =
  sum(i in index_set(letters))(pow(10, length(letters) - i) * letters[i]);
constraint alldifferent([S, E, N, D, M, O, R, Y]);
constraint word([S, E, N, D]) + word([M, O, R, E]) = word([M, O, N, E, Y]);
solve satisfy;
output ["\(M)\(O)\(N)\(E)\(Y)\n"];
