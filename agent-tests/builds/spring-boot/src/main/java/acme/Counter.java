package acme;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Spring looks up a handler's parameter names on its first request, so each moment has a handler of its own. */
@RestController
class Counter {
    @GetMapping("/during/{item}")
    String during(@PathVariable String item, @RequestParam int count) {
        return count + " " + item;
    }

    @GetMapping("/after/{item}")
    String after(@PathVariable String item, @RequestParam int count) {
        return count + " " + item;
    }
}
