package org.junit.rules;

public class RuleChain {}
