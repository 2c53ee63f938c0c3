package dev.ackord.cli.common;

import dev.ackord.AckordException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InvalidGroupIdException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Turns any exception into a message and an exit status. */
final class Failures {
    private Failures() {}

    static CliException explain(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            CliException known = recognise(cause);
            if (known != null) {
                return known;
            }
        }
        if (failure instanceof AckordException) {
            return CliException.badInput(String.valueOf(failure.getMessage()), failure);
        }
        return new CliException(
                ExitStatus.UNEXPECTED,
                "Unexpected failure: " + ExceptionUtils.getRootCauseMessage(failure)
                        + "\nRun again with --verbose for the stack trace.",
                failure);
    }

    private static @Nullable CliException recognise(Throwable cause) {
        String detail =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        if (cause instanceof CliException explained) {
            return explained;
        }
        if (cause instanceof OutOfMemoryError) {
            return new CliException(
                    ExitStatus.UNEXPECTED,
                    "Java ran out of memory. Give it more, such as with ACKORD_OPTS=-Xmx2g.",
                    cause);
        }
        if (cause instanceof NoSuchFileException missing) {
            return CliException.badInput("There is no file " + missing.getFile() + ".", cause);
        }
        if (cause instanceof AccessDeniedException denied) {
            return CliException.badInput("Permission to use " + denied.getFile() + " was denied.", cause);
        }
        if (cause instanceof FileSystemException) {
            return CliException.badInput("Cannot use " + detail + ".", cause);
        }
        if (cause instanceof ConfigException) {
            return CliException.badInput("A client setting is wrong: " + detail, cause);
        }
        if (cause instanceof UnknownTopicOrPartitionException
                || cause instanceof InvalidTopicException
                || cause instanceof GroupIdNotFoundException
                || cause instanceof InvalidGroupIdException) {
            return CliException.badInput(detail, cause);
        }
        if (cause instanceof AuthenticationException) {
            return CliException.unreachable(
                    "Could not log in to the cluster: " + detail
                            + "\nCheck the credentials and certificates in --command-config.",
                    cause);
        }
        if (cause instanceof AuthorizationException) {
            return CliException.denied(detail, cause);
        }
        if (cause instanceof RetriableException) {
            return CliException.unreachable("The cluster did not answer: " + detail, cause);
        }
        if (cause instanceof ApiException) {
            return CliException.refused("The cluster refused: " + detail);
        }
        if (cause instanceof SQLException) {
            return CliException.unreachable("Could not use the database: " + StringUtils.normalizeSpace(detail), cause);
        }
        return null;
    }
}
