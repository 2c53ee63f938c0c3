/** What all commands share: options, output, exit statuses and error messages. */
@NullMarked
package dev.ackord.cli.common;

import org.jspecify.annotations.NullMarked;
