/** What the adapters for JUnit and TestNG share. It is public only for their sake, and may change in any release. */
package earlyret.adapter;
