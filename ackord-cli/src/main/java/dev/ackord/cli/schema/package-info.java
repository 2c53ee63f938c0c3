/** {@code ackord schema}: is this change to a schema safe? */
@NullMarked
package dev.ackord.cli.schema;

import org.jspecify.annotations.NullMarked;
