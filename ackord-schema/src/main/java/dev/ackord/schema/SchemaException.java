package dev.ackord.schema;

import org.jspecify.annotations.Nullable;

/** A schema is malformed, or is past a limit of size or nesting. */
public final class SchemaException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    SchemaException(String message) {
        super(message);
    }

    SchemaException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static SchemaException tooDeep() {
        return new SchemaException("its types refer to each other too deeply to follow; flatten the schema");
    }
}
