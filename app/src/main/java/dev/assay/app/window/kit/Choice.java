package dev.assay.app.window.kit;

/** Something that the user may do next, offered as a button, a link or a menu item. */
public record Choice(String label, Runnable action) {}
