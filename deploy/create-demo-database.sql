create database restat_demo;
