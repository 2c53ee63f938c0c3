package com.example.orders;

import org.springframework.data.repository.CrudRepository;

interface Stocks extends CrudRepository<Stock, String> {}
