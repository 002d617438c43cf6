// Runs the page of a profile, which is written out in full but for its diagrams.

import { drawDiagrams } from "plydepth/board.js";

drawDiagrams();
