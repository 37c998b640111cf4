//! Reads mton packs.
