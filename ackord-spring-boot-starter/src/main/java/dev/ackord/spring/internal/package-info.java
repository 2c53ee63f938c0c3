/** The starter's workings. Nothing here is API. */
@NullMarked
package dev.ackord.spring.internal;

import org.jspecify.annotations.NullMarked;
