package dev.ackord.schema;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** A subschema as a key. Equal text does not make equal subschemas, since references depend on their place. */
record Identity(JsonNode node) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return other instanceof Identity that && that.node == node;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(node);
    }
}
