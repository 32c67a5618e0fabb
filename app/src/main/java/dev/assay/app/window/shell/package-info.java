/** The window around the panes: tabs, menus, the welcome screen and the command palette. */
@NullMarked
package dev.assay.app.window.shell;

import org.jspecify.annotations.NullMarked;
