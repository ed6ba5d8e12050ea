// The words of a pass's `counts`.

const COUNT_VISIBLE = 0u;
const COUNT_SUMS = 1u;   // of the pairs in each block of the draw list, for each level of bins
const COUNT_BLOCKS = 2u; // a dispatch of a workgroup for each block
const COUNT_DRAW = 5u;   // a draw of every visible quad
