//! Points a class's references to a static method at another class.
