//! Past these, a file is refused before it is expanded in memory. A later release may raise them.

/// Columns or rows in a grid.
pub const MAX_SIDE: usize = 2048;

/// Cells in all the levels of one Sokoban file, once run lengths are expanded and rows squared off.
pub const MAX_SOKOBAN_CELLS: usize = 1 << 26;

/// Rows in all the levels of one Sokoban file.
pub const MAX_SOKOBAN_ROWS: usize = 1 << 22;

/// Bytes in the titles and authors of all the levels of one Sokoban file.
pub const MAX_SOKOBAN_NAME_BYTES: usize = 1 << 26;

/// Elements inside one another in a Sokoban file in XML.
pub const MAX_XML_DEPTH: usize = 64;

/// Bytes in one binary file from the editor.
pub const MAX_EDITOR_BINARY_BYTES: usize = 1 << 23;

/// Different tiles in one level.
pub const MAX_TILE_NAMES: usize = 256;

/// Entities in all the levels of one file.
pub const MAX_ENTITIES: usize = 1 << 22;

/// Bytes in the kinds, ids and fields of one file's entities, counting eight for a number.
pub const MAX_ENTITY_BYTES: usize = 1 << 26;

/// Errors and warnings for one file. Parsing stops there.
pub const MAX_DIAGNOSTICS: usize = 1000;

/// Layers that one project declares.
pub const MAX_LAYERS: usize = 64;

/// Bytes in a collection's name, and in its credit. Each of its levels holds a copy.
pub const MAX_COLLECTION_BYTES: usize = 500;
