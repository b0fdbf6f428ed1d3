package java.lang;

import fulmar.link.Alias;
import fulmar.link.Patch;
import fulmar.link.Substitute;
import fulmar.os.Accounts;
import fulmar.os.FileCalls;
import fulmar.os.FileStatus;
import fulmar.os.Linux;
import fulmar.os.ProcessStatus;
import fulmar.os.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

@Patch(ProcessHandleImpl.Info.class)
final class ProcessInfoPatch {
    @Alias String command;
    @Alias String commandLine;
    @Alias String[] arguments;
    @Alias long startTime;
    @Alias long totalTime;
    @Alias String user;

    @Substitute
    private void info0(long process) {
        String folder = "/proc/" + process;
        ProcessStatus status = ProcessStatus.of(process);
        byte[] line = FileCalls.contents(folder + "/cmdline");
        if (status == null || line == null) {
            return;
        }
        startTime = status.startMillis();
        totalTime = status.processorMillis() * 1_000_000;
        user = Accounts.nameOf(Accounts.USERS, (int) FileStatus.of(Struct.encode(folder)).figures[FileStatus.OWNER]);

        List<String> words = new ArrayList<>();
        for (byte[] word : Struct.getStrings(line)) {
            words.add(Struct.decode(word));
        }
        if (!words.isEmpty()) {
            byte[] program = new byte[FileCalls.PATH_MAX];
            int length = Linux.call(
                    Linux.READLINKAT, FileCalls.HERE, Struct.encode(folder + "/exe"), program, program.length);
            command = length > 0 ? Struct.decode(Arrays.copyOf(program, length)) : words.get(0);
            commandLine = String.join(" ", words);
            arguments = words.size() == 1 ? null : words.subList(1, words.size()).toArray(new String[0]);
        }
    }
}
