package org.testng;

public interface IDataProviderMethod {}
