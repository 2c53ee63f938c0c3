/** The results as one HTML page. */
@NullMarked
package dev.ackord.lab.report;

import org.jspecify.annotations.NullMarked;
