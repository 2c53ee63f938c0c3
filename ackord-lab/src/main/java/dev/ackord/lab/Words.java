package dev.ackord.lab;

/** Grammar for the stories. */
final class Words {
    private Words() {}

    static String count(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
