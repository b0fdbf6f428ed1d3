//! jar: commons-csv.jar from libcommons-csv-java

import org.apache.commons.csv.*;

public class CommonsCsv {
    public static void main(String[] args) throws Exception {
        CSVFormat format = CSVFormat.RFC4180.builder().setHeader().setSkipHeaderRecord(true).build();
        CSVPrinter printer = CSVFormat.TDF.print(System.out);
        for (CSVRecord row : CSVParser.parse("site,note\nnorth,\"cold, \"\"dry\"\"\"\nsouth,\"two\nlines\"\n", format)) {
            printer.printRecord(row.getRecordNumber(), row.get("note"), row.get("site"));
        }
        printer.flush();
    }
}
