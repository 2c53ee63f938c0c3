/** The entry point of the command line. Each command has a package below this one. */
@NullMarked
package dev.ackord.cli;

import org.jspecify.annotations.NullMarked;
