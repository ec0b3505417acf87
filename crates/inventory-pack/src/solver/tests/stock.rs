//! Containers with copies, and items without number, under profit.
