//! jar: rxjava.jar from librx-java
//! jar: reactive-streams.jar from libreactive-streams-java

import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.reactivex.rxjava3.schedulers.Schedulers;
import java.util.concurrent.TimeUnit;

public class RxJava {
    public static void main(String[] args) {
        Flowable.range(1, 1000)
            .subscribeOn(Schedulers.io())
            .observeOn(Schedulers.computation())
            .map(i -> i * i % 97)
            .window(250)
            .concatMapSingle(window -> window.reduce(0, Integer::sum))
            .blockingForEach(System.out::println);
        Observable<String> ticks = Observable.interval(1, TimeUnit.MILLISECONDS).zipWith(Observable.just("a", "b"), (n, name) -> name + n);
        System.out.println(ticks.concatWith(Observable.error(new IllegalStateException())).onErrorReturnItem("lost").toList().blockingGet());
    }
}
