import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Answers each line of standard input with one line of standard output, and ends the JVM with the input. */
final class LineServer {
    /** What a program does with a request. */
    interface Handler {
        Object answer(String verb, List<String> arguments) throws Exception;
    }

    private LineServer() {
    }

    /** Reads words of the form key=value. */
    static Map<String, String> settingsOf(List<String> words) {
        return words.stream().map(word -> word.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    static void serve(Handler handler) throws IOException {
        // Whatever a library prints must not pass for an answer.
        PrintStream answers = System.out;
        System.setOut(System.err);

        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<String> words = List.of(line.split(" "));
            try {
                answers.println(handler.answer(words.get(0), words.subList(1, words.size())));
            } catch (Exception e) {
                answers.println("error " + e.toString().replace('\n', ' '));
            }
        }
        System.exit(0);
    }
}
