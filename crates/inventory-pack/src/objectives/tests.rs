//! The three objectives as a whole, against brute force and planted layouts.
