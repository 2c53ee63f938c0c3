package dev.ackord.listen;

import dev.ackord.listen.Scene.Protocol;
import dev.ackord.support.Versions;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.AnnotationBasedArgumentsProvider;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Supplies group protocols. {@code CONSUMER} needs Kafka 4, and a tag cannot leave out a single argument. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ArgumentsSource(ProtocolSource.Provider.class)
@interface ProtocolSource {
    Protocol[] value() default {Protocol.EAGER, Protocol.COOPERATIVE, Protocol.CONSUMER};

    final class Provider extends AnnotationBasedArgumentsProvider<ProtocolSource> {
        @Override
        protected Stream<Arguments> provideArguments(
                ParameterDeclarations parameters, ExtensionContext context, ProtocolSource source) {
            return Stream.of(source.value())
                    .filter(protocol -> protocol != Protocol.CONSUMER || Versions.areKafka4())
                    .map(Arguments::of);
        }
    }
}
