/** The container that takes the place of Spring's. Nothing here is API. */
@NullMarked
package dev.ackord.spring.internal.container;

import org.jspecify.annotations.NullMarked;
