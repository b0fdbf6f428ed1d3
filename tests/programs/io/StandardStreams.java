//! shell: "$@" closed >&-
//! shell: "$@" full >/dev/full
//! shell: mkfifo pipe; exec 4<>pipe 5>pipe 4<&-; "$@" unread >&5
//! shell: echo earlier >log; "$@" appended >>log; "$@" closing 2>&-
//! shell: cat log notes

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** Standard streams that are closed, full, unread or appended to. */
public class StandardStreams {
    public static void main(String[] args) throws IOException {
        try (PrintStream notes = new PrintStream(new FileOutputStream("notes", true))) {
            FileOutputStream raw = new FileOutputStream(FileDescriptor.out);
            notes.println(args[0]);
            if (args[0].equals("appended")) notes.println(raw.getChannel().position());
            System.out.println("text");
            notes.println(System.out.checkError());
            try {
                raw.write('.');
            } catch (IOException failure) {
                notes.println(failure);
            }
            if (args[0].equals("closing")) closing(notes);
        }
    }

    static void closing(PrintStream notes) {
        System.out.print(new char[] {'é', '\ud83d'});
        System.out.println(new char[] {'\ude00', '\ude00'});
        System.out.println();
        Faults.showKind(() -> {
            System.out.println((char[]) null);
            return null;
        });
        System.out.print('\ud83d');
        System.out.close();
        System.out.close();
        notes.println(System.out.checkError());
        System.out.println((char[]) null);
        System.err.println("lost");
        notes.println(System.out.checkError() + " " + System.err.checkError() + " " + FileDescriptor.out.valid());

        PrintStream own = new PrintStream(new ByteArrayOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                notes.println("given " + length);
            }
        };
        own.print("open");
        own.close();
        own.print("closed");
        notes.println(own.checkError());
    }
}
