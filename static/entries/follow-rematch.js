// A page may load this beside its own bundle, since its modules keep no state that a page shares.
import "../tournaments/follow.js";
