// The levels that `cuelight ship` has parsed take this file's place: see host/src/load/parsed.

export default {};
