"""Getting speech models onto the disk, and knowing that they are whole."""
