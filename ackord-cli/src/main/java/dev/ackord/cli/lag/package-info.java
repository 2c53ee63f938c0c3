/** {@code ackord lag}: how far behind a group is, and why. It samples, measures, and then diagnoses. */
@NullMarked
package dev.ackord.cli.lag;

import org.jspecify.annotations.NullMarked;
