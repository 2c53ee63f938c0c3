/** Throw-away database servers. Start at {@link dev.ackord.testkit.database.DatabaseServer}. */
@NullMarked
package dev.ackord.testkit.database;

import org.jspecify.annotations.NullMarked;
