//! Every tuned number of the search. Margins are in centipawns and reductions in 1024ths of a ply.

pub const ONE_PLY: i32 = 1024;

// Aspiration windows.
pub const ASPIRATION_FROM_DEPTH: i32 = 3;
pub const ASPIRATION_WIDTH: i32 = 10;
/// The window also grows by the value over this, since large values move more.
pub const ASPIRATION_VALUE_DIVISOR: i32 = 24;
pub const ASPIRATION_GROWTH_PERCENT: i32 = 175;

// The hash table of the all-moves search.
/// It doubles whenever there have been so many nodes for each slot. Staying in the
/// processor's cache is worth more than the entries that are lost.
pub const NODES_PER_SLOT: u64 = 6;

// Coarse values for hopeless moves.
pub const COARSE_FROM_DEPTH: i32 = 6;
/// So many of the best moves are exact however far they trail.
pub const EXACT_LEADERS: usize = 4;
/// A move is hopeless if it trails by this, plus a share of the best value's size.
pub const COARSE_MARGIN: i32 = 45;
pub const COARSE_MARGIN_PERCENT: i32 = 25;
/// It is searched exactly once it rises by this, plus a share of its distance from that margin.
pub const COARSE_SLACK: i32 = 30;
pub const COARSE_SLACK_PERCENT: i32 = 60;

// Pruning a whole node.
/// With so few pieces, kings included, progress is made by zugzwang, which these methods miss.
pub const UNPRUNED_PIECES: u32 = 4;
pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
pub const REVERSE_FUTILITY_MARGIN: i32 = 55;
pub const NULL_MOVE_FROM_DEPTH: i32 = 3;
pub const NULL_MOVE_REDUCTION: i32 = 2;
pub const NULL_MOVE_DEPTH_DIVISOR: i32 = 4;
pub const NULL_MOVE_SURPLUS_DIVISOR: i32 = 80;
pub const NULL_MOVE_SURPLUS_PLIES: i32 = 1;
/// From this depth a null-move cutoff is checked by a real search, in case of zugzwang.
pub const NULL_MOVE_VERIFIED_DEPTH: i32 = 12;
/// Internal iterative reduction: from this depth a node with no stored move loses a ply.
pub const INTERNAL_REDUCTION_DEPTH: i32 = 4;

// Pruning one move.
pub const LATE_MOVE_BASE: i32 = 6;
pub const FUTILITY_DEPTH: i32 = 8;
pub const FUTILITY_MARGIN: i32 = 25;
pub const FUTILITY_MARGIN_PER_DEPTH: i32 = 50;
/// From this depth even a check that loses material is searched, since sacrifices start so.
pub const CHECKS_KEPT_FROM_DEPTH: i32 = 2;
pub const CHECKS_ONLY_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = 5000;
pub const QUIET_SEE_MARGIN: i32 = 22;
pub const NOISY_SEE_MARGIN: i32 = 200;
pub const QUIESCENCE_FUTILITY_MARGIN: i32 = 70;
pub const QUIESCENCE_MOVES: i32 = 2;

// Extensions.
pub const SINGULAR_FROM_DEPTH: i32 = 8;
pub const SINGULAR_ENTRY_SHORTFALL: i32 = 3;
pub const SINGULAR_MARGIN_SIXTEENTHS: i32 = 24;
pub const DOUBLE_EXTENSION_MARGIN: i32 = 12;
pub const DOUBLE_EXTENSIONS_PER_LINE: u8 = 5;

// Late-move reductions.
pub const REDUCTION_BASE: i32 = 820;
pub const REDUCTION_SLOPE: i32 = 440;
pub const REDUCTION_NOISY: i32 = -1100;
pub const REDUCTION_PV: i32 = -1000;
pub const REDUCTION_CUT_NODE: i32 = 1500;
pub const REDUCTION_NOT_IMPROVING: i32 = 600;
pub const REDUCTION_GIVES_CHECK: i32 = -900;
pub const REDUCTION_NOISY_HASH_MOVE: i32 = 900;
pub const REDUCTION_CHILDREN_CUT: i32 = 800;
pub const CHILDREN_CUT_OFTEN: u32 = 3;
pub const REDUCTION_HISTORY_DIVISOR: i32 = 9;
/// A reduced search that beats the best by this much is repeated one ply deeper than usual.
pub const DEEPER_MARGIN: i32 = 30;
/// One that beats it by less than this is repeated one ply shallower.
pub const SHALLOWER_MARGIN: i32 = 4;

// History and move ordering.
pub const HISTORY_LIMIT: i32 = 16_384;
pub const HISTORY_BONUS_PER_DEPTH: i32 = 450;
pub const HISTORY_BONUS_OFFSET: i32 = -100;
pub const HISTORY_BONUS_LIMIT: i32 = 3000;
/// About what one cutoff at depth 1 earns.
pub const HISTORY_JITTER: i16 = 300;
/// History that a quiet move earns for each centipawn by which it changed the static value.
pub const STATIC_GAIN_BONUS: i32 = 2;
pub const STATIC_GAIN_LIMIT: i32 = 400;
pub const ORDER_VICTIM: i32 = 16;
pub const ORDER_CHECK: i32 = 6000;
pub const ORDER_FORWARD: i32 = 200;
pub const ORDER_ESCAPE: i32 = 12000;
pub const GOOD_CAPTURE_DIVISOR: i32 = 64;

// Correction history, in 1/CORRECTION_GRAIN centipawns.
pub const CORRECTION_GRAIN: i32 = 512;
pub const CORRECTION_RATE: i32 = 3;
pub const CORRECTION_BONUS_LIMIT: i32 = 4000;

/// Static values fade in proportion as the fifty-move clock rises, and would reach 0 here.
pub const CLOCK_HORIZON: i32 = 200;
/// From this clock the hash table's values may come from lines with more time left.
pub const TT_CUTOFF_CLOCK_LIMIT: u8 = 90;
