package acme;

public interface Prices {
    int price(String item);
}
