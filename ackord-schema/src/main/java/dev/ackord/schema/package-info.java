/** Compatibility checks and validating deserializers for Avro and JSON Schema. */
@NullMarked
package dev.ackord.schema;

import org.jspecify.annotations.NullMarked;
