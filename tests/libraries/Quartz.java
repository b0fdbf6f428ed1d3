//! jar: quartz2.jar from libquartz2-java
//! jar: slf4j-api.jar from libslf4j-java
//! jar: slf4j-nop.jar from libslf4j-java

import java.time.Instant;
import java.util.Date;
import java.util.concurrent.CountDownLatch;
import org.quartz.*;
import org.quartz.impl.StdSchedulerFactory;

public class Quartz {
    static final CountDownLatch DONE = new CountDownLatch(1);

    public static class Poll implements Job {
        private String sensor;

        public void setSensor(String sensor) { this.sensor = sensor; }

        @Override
        public void execute(JobExecutionContext context) {
            System.out.println(context.getJobDetail().getKey() + " " + sensor);
            DONE.countDown();
        }
    }

    public static void main(String[] args) throws Exception {
        Scheduler scheduler = StdSchedulerFactory.getDefaultScheduler();
        JobDetail job = JobBuilder.newJob(Poll.class).withIdentity("poll").usingJobData("sensor", "probe1").build();
        scheduler.scheduleJob(job, TriggerBuilder.newTrigger().startNow().build());
        scheduler.start();
        DONE.await();
        scheduler.shutdown(true);
        Date start = Date.from(Instant.parse("2024-02-01T00:00:00Z"));
        System.out.println(new CronExpression("0 30 2 ? * FRIL").getNextValidTimeAfter(start).toInstant());
    }
}
