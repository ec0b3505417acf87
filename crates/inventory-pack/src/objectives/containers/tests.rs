//! Each bound and engine alone, against brute force. With no other engine to find the optimum for it, a bound
