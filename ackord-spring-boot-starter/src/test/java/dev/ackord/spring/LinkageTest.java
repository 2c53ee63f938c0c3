package dev.ackord.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.boot.SpringBootVersion;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.util.ClassUtils;

/** One jar serves two Boot lines only if all that it calls exists on both, also on paths that no other test takes. */
class LinkageTest {
    @Test
    void theTestsRunOnTheIntendedBootLineWithItsOwnKafkaClient() throws IOException {
        String boot = System.getProperty("boot.version");

        assertThat(SpringBootVersion.getVersion()).isEqualTo(boot);
        assertThat(PropertiesLoaderUtils.loadAllProperties("kafka/kafka-version.properties")
                        .getProperty("version"))
                .startsWith(boot.startsWith("3.5.") ? "3.9." : "4.");
    }

    @Test
    void everyMethodAndFieldThatTheLibraryUsesExistsOnThisBootLine() throws IOException {
        Set<String> missing = new TreeSet<>();
        int checked = 0;
        for (Resource file :
                new PathMatchingResourcePatternResolver().getResources("classpath*:dev/ackord/**/*.class")) {
            String path = file.getURL().toString();
            boolean published = !path.contains("test-classes") && !path.contains("dev/ackord/testkit");
            // Each line lacks the other's health types.
            if (published && !path.endsWith("HealthIndicator.class")) {
                new ClassReader(file.getContentAsByteArray()).accept(new Uses(missing), ClassReader.SKIP_DEBUG);
                checked++;
            }
        }

        assertThat(checked).isGreaterThan(100);
        // Topics tries this one, and does without it on a client that lacks it.
        missing.removeIf(member -> member.contains("DescribeClusterOptions.includeFencedBrokers"));
        assertThat(missing).isEmpty();
    }

    private static final class Uses extends ClassVisitor {
        private final Set<String> missing;

        Uses(Set<String> missing) {
            super(SpringAsmInfo.ASM_VERSION);
            this.missing = missing;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(api) {
                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String name, String descriptor, boolean onInterface) {
                    check(owner, name + descriptor);
                }

                @Override
                public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                    check(owner, name + descriptor);
                }

                @Override
                public void visitInvokeDynamicInsn(
                        String name, String descriptor, org.springframework.asm.Handle bootstrap, Object... arguments) {
                    for (Object argument : arguments) {
                        if (argument instanceof org.springframework.asm.Handle target) {
                            check(target.getOwner(), target.getName() + target.getDesc());
                        }
                    }
                }
            };
        }

        private void check(String owner, String member) {
            if (owner.startsWith("java/") || owner.startsWith("[") || owner.endsWith("HealthIndicator")) {
                return;
            }
            try {
                if (members(ClassUtils.forName(owner.replace('/', '.'), null)).noneMatch(member::equals)) {
                    missing.add(owner + "." + member);
                }
            } catch (ClassNotFoundException e) {
                missing.add(owner);
            }
        }

        private static Stream<String> members(Class<?> type) {
            Stream<Class<?>> parents = Stream.concat(
                    Stream.ofNullable(type.isInterface() ? Object.class : type.getSuperclass()),
                    Arrays.stream(type.getInterfaces()));
            return Stream.of(
                            Arrays.stream(type.getDeclaredMethods())
                                    .map(method -> method.getName() + Type.getMethodDescriptor(method)),
                            Arrays.stream(type.getDeclaredConstructors())
                                    .map(constructor -> "<init>" + Type.getConstructorDescriptor(constructor)),
                            Arrays.stream(type.getDeclaredFields())
                                    .map(field -> field.getName() + Type.getDescriptor(field.getType())),
                            parents.flatMap(Uses::members))
                    .flatMap(Function.identity());
        }
    }
}
